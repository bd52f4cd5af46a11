-- Follows LÖVE through its start: the game's files, its configuration, the modules, and main.lua.

local assets, audio, clock, escapes = import("assets"), import("audio"), import("clock"), import("escapes")
local events, exposed, graphics, input = import("events"), import("exposed"), import("graphics"), import("input")
local loop, order, state, system = import("loop"), import("order"), import("state"), import("system")
local window, wire = import("window"), import("wire")

local VERSION = 1
-- In the order in which LÖVE loads them.
local MODULES = "data thread timer event keyboard joystick mouse touch sound system audio image video font window graphics math physics"

local function refuse(message, isInconclusive)
  wire.send(wire.failure(message, isInconclusive))
  system.exit()
end

--- Makes love.filesystem that of the game, and tells whether it has a conf.lua.
local function mount(path)
  local agentConf = love.filesystem.getRealDirectory("conf.lua")
  if not system.mount(path) then
    refuse("LÖVE cannot read it. A .love file is a zip archive, with main.lua at its top")
  end
  local folder, leaf = path:match("^(.*)[/\\](.*)$")
  local identity = leaf:gsub("^%.+", ""):gsub("%.[^.]+$", ""):gsub("%.", "_")
  love.filesystem.setIdentity(identity ~= "" and identity or "lovegame", true)
  function love.filesystem.getSource()
    return path
  end
  function love.filesystem.getSourceBaseDirectory()
    return folder
  end
  if not love.filesystem.getInfo("main.lua") then
    refuse("it has no main.lua at its top")
  end
  return love.filesystem.getRealDirectory("conf.lua") ~= agentConf
end

local function installModules(start, wanted)
  for name in MODULES:gmatch("%a+") do
    if wanted[name] then
      local isLoaded, problem = pcall(require, "love." .. name)
      if not isLoaded then
        refuse(("LÖVE could not start its module %s: %s"):format(name, problem), true)
      end
    end
  end
  clock.installModules()
  input.install()
  escapes.install()
  assets.install()
  if love.event then
    events.install(loop.onPump, start.headed)
  end
  if love.window then
    window.install(start, graphics.flush)
  end
  if love.graphics then
    graphics.install(start, loop.onPresent)
  end
  if love.audio then
    audio.install()
  end
end

---@param path string the game: a folder or a .love file
return function(path)
  local start = wire.receive().start
  if start.version ~= VERSION then
    wire.send((',"hello":{"version":%d}'):format(VERSION))
    system.exit()
  end
  local hasConf = mount(path)
  clock.install(start)
  order.install()
  exposed.install()
  state.markGlobals()

  local function failToStart(thrown)
    local message = wire.wordsOf(thrown)
    refuse("at tick 0 the game threw " .. message, message:find("Could not set window mode", 1, true) ~= nil)
  end
  love.errorhandler = failToStart
  if hasConf then
    xpcall(function()
      love.filesystem.load("conf.lua")("conf")
    end, failToStart)
  end
  local configure = love.conf
  function love.conf(settings)
    love.conf = configure
    xpcall(configure or type, failToStart, settings)
    if not tostring(settings.version):find("^11%f[%D]") then
      refuse(("the game is made for LÖVE %s, as its conf.lua says, and framestep supports LÖVE 11"):format(settings.version), true)
    end
    settings.version, settings.console = love._version, false
    installModules(start, settings.modules)
    love.errorhandler = failToStart
  end
  function package.preload.main()
    package.preload.main, love.errorhandler = nil, nil
    state.markLibraries()
    loop.run(start, function()
      package.loaded.main = love.filesystem.load("main.lua")("main") or true
    end)
  end
end
