-- Plays sources in game time, and to nobody.

local assets, clock, values, wire = import("assets"), import("clock"), import("values"), import("wire")

local audio = {}

local real = {}
local positions = setmetatable({}, { __mode = "k" }) -- of each source, in seconds, as of `since`
local since = {} -- when each source that plays was last brought up to date
local playing = {} -- those sources, oldest first

local function halt(source)
  since[source] = nil
  for index = #playing, 1, -1 do
    if playing[index] == source then
      table.remove(playing, index)
    end
  end
end

--- Brings a source to the present, and gives its position.
local function update(source)
  local position = positions[source] or 0
  if since[source] then
    local duration = real.getDuration(source)
    position, since[source] = position + (clock.now - since[source]) * real.getPitch(source), clock.now
    if position >= duration and duration > 0 and real.isLooping(source) then
      position = position % duration
    elseif position >= duration and duration >= 0 then
      position = 0
      halt(source)
    end
    positions[source] = position
  end
  return position
end

local function updateAll()
  for index = #playing, 1, -1 do
    update(playing[index])
  end
end

local function samplesPerSecond(source, unit)
  return unit == "samples" and real.getDuration(source, unit) / real.getDuration(source) or 1
end

local methods = {}

function methods:play()
  local gain, at = real.getVolume(self) * love.audio.getVolume(), values.null
  updateAll()
  if since[self] then
    return true
  end
  since[self], playing[#playing + 1] = clock.now, self
  if real.getChannelCount(self) == 1 then
    local x, y, z = real.getPosition(self)
    at = (x ~= 0 or y ~= 0 or z ~= 0) and { x = x, y = y, z = z } or at
  end
  wire.emit("sound", { name = assets.paths[self] or "generated", gain = gain, at = at })
  return true
end

function methods:pause()
  update(self)
  halt(self)
end

function methods:stop()
  real.stop(self)
  halt(self)
  positions[self] = 0
end

function methods:isPlaying()
  update(self)
  return since[self] ~= nil
end

function methods:tell(unit)
  return update(self) * samplesPerSecond(self, unit)
end

function methods:seek(position, unit)
  update(self)
  positions[self] = position / samplesPerSecond(self, unit)
end

function methods:clone()
  local clone = real.clone(self)
  assets.paths[clone] = assets.paths[self]
  return clone
end

function methods:release()
  halt(self)
  return real.release(self)
end

for _, name in ipairs({ "setPitch", "setLooping" }) do
  methods[name] = function(source, ...)
    update(source)
    return real[name](source, ...)
  end
end

--- Makes a function of love.audio, which takes sources, a list of them, or nothing for all that play.
local function forEach(method)
  return function(...)
    updateAll()
    local sources = select("#", ...) == 0 and { unpack(playing) } or type((...)) == "table" and (...) or { ... }
    for _, source in ipairs(sources) do
      method(source)
    end
    return method == methods.play or sources
  end
end

function audio.install()
  local source = debug.getregistry().Source
  for name, method in pairs(source) do
    real[name], source[name] = method, methods[name] or method
  end
  local play, realPlay = forEach(methods.play), love.audio.play
  love.audio.pause, love.audio.stop = forEach(methods.pause), forEach(methods.stop)
  function love.audio.play(...)
    if ... == nil then
      return realPlay(...)
    end
    return play(...)
  end
  function love.audio.getActiveSourceCount()
    updateAll()
    return #playing
  end
end

return audio
