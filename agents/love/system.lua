-- What the agent needs of the operating system.

local ffi = require("ffi")

local isWindows = ffi.os == "Windows"

-- The functions get names of their own, so that a game can declare them too.
if isWindows then
  ffi.cdef([[
    int framestep_adopt(intptr_t, int) asm("_open_osfhandle");
    int framestep_read(int, void *, unsigned) asm("_read");
    int framestep_write(int, const void *, unsigned) asm("_write");
    int64_t framestep_seek(int, int64_t, int) asm("_lseeki64");
    void framestep_exit(int) asm("_exit");
    int framestep_mount(const char *, const char *, int) asm("PHYSFS_mount");
  ]])
else
  ffi.cdef([[
    intptr_t framestep_read(int, void *, size_t) asm("read");
    intptr_t framestep_write(int, const void *, size_t) asm("write");
    long framestep_seek(int, long, int) asm("lseek");
    void framestep_exit(int) asm("_exit");
    int framestep_link(const char *, const char *) asm("symlink");
  ]])
end

local C, stdout = ffi.C, io.stdout
local BUFFER_BYTES, INTERRUPTED, FROM_HERE = 65536, 4, 1
local buffer = ffi.new("char[?]", BUFFER_BYTES)

local requests, answers = os.getenv("FRAMESTEP_WIRE"):match("(%d+),(%d+)")
requests, answers = tonumber(requests), tonumber(answers)
if isWindows then
  requests, answers = C.framestep_adopt(requests, 0), C.framestep_adopt(answers, 0)
end
stdout:setvbuf("line")

local system = {}

--- Ends the program, and runs nothing more of the game's.
function system.exit()
  stdout:flush()
  C.framestep_exit(0)
end

--- Waits for a request. framestep sends the next only after the answer.
---@return string
function system.readLine()
  local parts = {}
  while true do
    local count = tonumber(C.framestep_read(requests, buffer, BUFFER_BYTES))
    if count > 0 then
      parts[#parts + 1] = ffi.string(buffer, count)
      if buffer[count - 1] == 10 then
        return table.concat(parts)
      end
    elseif count == 0 or ffi.errno() ~= INTERRUPTED then
      system.exit()
    end
  end
end

---@param data string|lightuserdata
---@param length integer
function system.write(data, length)
  local start, done = ffi.cast("const char *", data), 0
  while done < length do
    local count = tonumber(C.framestep_write(answers, start + done, length - done))
    if count < 0 and ffi.errno() ~= INTERRUPTED then
      system.exit()
    end
    done = done + math.max(count, 0)
  end
end

---@return integer bytes that the program has printed so far
function system.printed()
  stdout:flush()
  return math.max(tonumber(C.framestep_seek(1, 0, FROM_HERE)), 0)
end

--- Makes a folder or a .love file the first place where love.filesystem looks.
---@param path string
---@return boolean
function system.mount(path)
  if isWindows then
    return ffi.load("love").framestep_mount(path, nil, 0) ~= 0
  end
  -- LÖVE mounts only what is in a save folder. This one is left before the game can see it.
  love.filesystem.setIdentity("framestep-agent")
  love.filesystem.createDirectory("links")
  C.framestep_link(path, love.filesystem.getSaveDirectory() .. "/links/game")
  return love.filesystem.mount("links/game", "/")
end

return system
