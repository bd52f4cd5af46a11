-- What a game listens to, as far as its source shows.

local keys = import("keys")

local MOST_FILES = 2000

local codes

local function scan(folder, named, budget)
  for _, name in ipairs(love.filesystem.getDirectoryItems(folder)) do
    local path = folder .. name
    if budget > 0 and name:find("%.lua$") then
      for _, word in (love.filesystem.read(path) or ""):gmatch("([\"'])([%w%p]-)%1") do
        named[word] = true
      end
    elseif budget > 0 and not name:find("^%.") and love.filesystem.getInfo(path, "directory") then
      budget = scan(path .. "/", named, budget)
    end
    budget = budget - 1
  end
  return budget
end

return function()
  if not codes then
    local named = {}
    scan("", named, MOST_FILES)
    codes = {}
    for code, name in pairs(keys.names) do
      codes[#codes + 1] = named[name] and code or nil
    end
    table.sort(codes)
  end
  local devices = {}
  devices[#devices + 1] = love.wheelmoved and "wheel" or nil
  devices[#devices + 1] = love.touchpressed and "touch" or nil
  return { words = codes, devices = devices }
end
