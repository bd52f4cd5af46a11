-- LÖVE starts on this folder. The agent then lays the game over it, and runs that game's conf.lua.

local folder = love.filesystem.getSourceBaseDirectory()

-- The agent's modules see the libraries as they are now, whatever a game makes of them.
local pristine = {}
for name, value in pairs(_G) do
  pristine[name] = value
end
for _, name in ipairs({ "coroutine", "debug", "io", "math", "os", "string", "table" }) do
  pristine[name] = {}
  for key, value in pairs(_G[name]) do
    pristine[name][key] = value
  end
end

local modules = {}

---@param name string a module of the agent
function pristine.import(name)
  if not modules[name] then
    local file = assert(pristine.io.open(folder .. "/" .. name .. ".lua", "rb"))
    local chunk = assert(loadstring(file:read("*a"), "=framestep/" .. name .. ".lua"))
    file:close()
    modules[name] = setfenv(chunk, pristine)()
  end
  return modules[name]
end

pristine.import("start")(os.getenv("FRAMESTEP_GAME"))
