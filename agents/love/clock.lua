-- Game time and chance: love.timer, the dates of os, and both random sources.

local wire = import("wire")

-- A loop with a fixed step of exactly one tick sits on a rounding boundary. This keeps it on one side.
local STRETCH = 1 + 1e-9
-- A loop that waits for the clock would never end, so after this many reads in a tick each one takes a little time.
local FREE_READS, READ_SECONDS = 10000, 1e-5

local clock = {
  hz = 60,
  now = 0, -- in seconds
}

local deltas, ends, epoch, seed
local length, reads, waited = 0, 0, 0

function clock.beginTick()
  if deltas then
    local index = (wire.tick - 1) % #deltas + 1
    clock.now, length = ((wire.tick - index) / #deltas * ends[#ends] + ends[index]) / 1000, deltas[index] / 1000
  else
    clock.now, length = wire.tick / clock.hz, 1 / clock.hz
  end
  reads = 0
end

local function read()
  reads = reads + 1
  if reads > FREE_READS then
    waited = math.max(waited, clock.now * STRETCH) + READ_SECONDS
  end
  return math.max(waited, clock.now * STRETCH)
end

local function date()
  return epoch + read()
end

--- Takes over what Lua itself has.
function clock.install(start)
  clock.hz, epoch, seed = start.hz or clock.hz, (start.epoch or 0) / 1000, start.seed or 0
  if start.deltas and start.deltas[1] then
    deltas, ends = start.deltas, {}
    for index, delta in ipairs(deltas) do
      ends[index] = (ends[index - 1] or 0) + delta
    end
  end
  math.randomseed(seed)
  _G.os.clock = read
  function _G.os.time(fields)
    return fields and os.time(fields) or not fields and math.floor(date()) or nil
  end
  function _G.os.date(format, time)
    return os.date(format or "%c", time or math.floor(date()))
  end
  local loadSocket = package.preload["socket.core"]
  package.preload["socket.core"] = loadSocket
    and function(...)
      local socket = loadSocket(...)
      socket.gettime, socket.sleep = date, function() end
      return socket
    end
end

--- Takes over those of LÖVE's modules that the game has asked for.
function clock.installModules()
  if love.math then
    love.math.setRandomSeed(seed % 2 ^ 32, math.floor(seed / 2 ^ 32) % 2 ^ 32)
  end
  local timer, delta, steppedTick, steppedTime = love.timer or {}, 0, 0, 0
  timer.getTime = read
  function timer.step()
    delta = wire.tick == steppedTick + 1 and length or clock.now - steppedTime
    steppedTick, steppedTime = wire.tick, clock.now
    return delta
  end
  function timer.getDelta()
    return delta
  end
  function timer.getAverageDelta()
    return deltas and ends[#ends] / #ends / 1000 or 1 / clock.hz
  end
  function timer.getFPS()
    return math.floor(1 / timer.getAverageDelta() + 0.5)
  end
  function timer.sleep() end
end

return clock
