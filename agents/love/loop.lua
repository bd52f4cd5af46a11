-- Cuts the game's main loop into ticks. A tick ends where the game presents a frame.

local clock, exposed, graphics, order = import("clock"), import("exposed"), import("graphics"), import("order")
local serve, system, wire = import("server"), import("system"), import("wire")

-- A loop that has looked for events this often without a frame is one that draws only on a change.
local MOST_PUMPS = 16

local loop = {}

local standardRun = love.run
local server, start
local phase = "loading" ---@type "loading"|"running"|"serving"
local isStandard, isInRun, pumps = false, false, 0

local function endTick(hasThrown)
  phase = "serving"
  graphics.endTick(hasThrown)
  exposed.endTick()
  local isWell, isLast = coroutine.resume(server, start)
  if not isWell then
    wire.send(wire.failure("the agent has failed: " .. debug.traceback(server, tostring(isLast)), true))
    system.exit()
  end
  phase, pumps, wire.tick = "running", 0, wire.tick + 1
  order.endTick()
  clock.beginTick()
  graphics.beginTick(isStandard and not isLast)
end

--- Tells whether a love.run of the game's own has got past love.load, and to its loop.
local function hasJustLoaded()
  if phase ~= "loading" or not isInRun then
    return false
  end
  for level = 1, math.huge do
    local info = debug.getinfo(level, "f")
    if not info or info.func == love.load then
      return not info
    end
  end
end

function loop.onPresent()
  if phase == "running" or hasJustLoaded() then
    endTick(false)
  end
end

function loop.onPump(isWaiting)
  pumps = pumps + 1
  if hasJustLoaded() or phase ~= "serving" and isWaiting or phase == "running" and pumps > MOST_PUMPS then
    endTick(false)
  end
end

local function quit()
  wire.send(phase == "loading" and wire.failure("at tick 0 the game exited") or ',"quit":true')
  system.exit()
end

--- Gives LÖVE's own loop, without love.load.
local function standardFrame()
  local load = love.load
  love.load = nil
  local frame = standardRun()
  love.load = load
  return frame
end

--- Loads the game with `main`, and runs it. It never returns.
---@param main fun()
function loop.run(given, main)
  start, server = given, coroutine.create(serve)
  local isWell, frame = xpcall(main, wire.report)
  if isWell then
    isInRun, isStandard = true, love.run == standardRun
    isWell, frame = xpcall(love.run, wire.report)
  end
  if isWell and type(frame) ~= "function" then
    quit()
  elseif not isWell then
    frame = standardFrame() -- the error has unwound the game's own
  end
  if phase == "loading" or not isWell then
    endTick(not isWell)
  end
  while true do
    local tick = wire.tick
    local hasEnded, status = xpcall(frame, wire.report)
    if hasEnded and status then
      quit()
    elseif wire.tick == tick or not hasEnded then
      endTick(not hasEnded)
    end
  end
end

return loop
