-- Holds graphics calls back until somebody needs their pixels, and drops those that a clear has covered.
--
-- LÖVE's state (colour, transform, canvas and so on) is always that of the present. The backlog starts with a
-- checkpoint of that state and has every change since, so playing it back ends in the present again.

---@class Call
---@field run function
---@field count integer how many arguments it has, in its own array part
---@field target? any what it draws on: a canvas, or SCREEN. A call without one only changes the state
---@field covers? boolean it replaces every pixel of its target
---@field source? userdata the canvas that it draws
---@field drawable? userdata
---@field uniforms? Uniforms those of its shader
---@field stencil? table the action and value with which it draws into the stencil buffer
---@field isCheckpoint? boolean

local uniforms = import("uniforms")

local CHECKPOINT_EVERY, PRUNE_AT, MOST_CALLS = 200, 500, 100000
local SCREEN, NONE = "screen", {}

local backlog = {
  SCREEN = SCREEN,
  isScreenDoomed = false, -- it will be cleared before anybody can look
  isScreenStale = false, -- it lacks calls that were dropped on that promise
}

local calls, count, limit, checkpointAt = {}, 0, PRUNE_AT, 0
local drawn = {} -- the drawables that calls may have
local stencil

local function perform(call)
  if call.stencil then
    return stencil(function()
      call.run(unpack(call, 1, call.count))
    end, call.stencil[1], call.stencil[2], true)
  end
  return call.run(unpack(call, 1, call.count))
end

--- Keeps only the calls on which a pixel or the present state still depends.
local function prune()
  local covered, kept, isStateNeeded = {}, {}, true
  drawn = {}
  for index = count, 1, -1 do
    local call = calls[index]
    local target = call.target
    if not target then
      kept[#kept + 1] = isStateNeeded and call or nil
      isStateNeeded = isStateNeeded and not call.isCheckpoint
    elseif target == SCREEN and backlog.isScreenDoomed then
      backlog.isScreenStale = true
    elseif not covered[target] then
      kept[#kept + 1], isStateNeeded, covered[target], drawn[call.drawable or target] = call, true, call.covers, true
      if call.source then
        covered[call.source] = nil
      end
      for _, canvas in ipairs(call.uniforms and call.uniforms.canvases or NONE) do
        covered[canvas] = nil
      end
    end
  end
  calls, count = {}, #kept
  for index = 1, count do
    calls[index] = kept[count + 1 - index]
  end
end

--- Draws what is held back. Later calls are drawn at once, up to the next checkpoint.
function backlog.flush()
  if count == 0 then
    return
  end
  prune()
  local held = calls
  calls, count, limit = {}, 0, PRUNE_AT
  if next(drawn) then
    for _, call in ipairs(held) do
      uniforms.apply(call.uniforms)
      pcall(perform, call) -- what fails here has failed before, in the game's sight
    end
    uniforms.applyLatest()
  end
end

--- Flushes if a call that is held back draws this object, which is about to change.
function backlog.flushFor(drawable)
  if count > 0 and drawn[drawable] then
    prune()
    return drawn[drawable] and backlog.flush()
  end
end

local function append(call)
  count = count + 1
  calls[count] = call
end

--- Notes a change of state, which the caller then makes.
---@param call Call
function backlog.note(call)
  if count >= MOST_CALLS then
    backlog.flush()
  elseif count > 0 then
    append(call)
  end
end

function backlog.wantsCheckpoint()
  return count == 0 or count > checkpointAt + CHECKPOINT_EVERY
end

--- Starts to hold calls back, or lets the backlog forget earlier changes of state.
---@param call Call restores the present state
function backlog.checkpoint(call)
  call.isCheckpoint = true
  append(call)
  if count > limit then
    local isDoomed = backlog.isScreenDoomed
    backlog.isScreenDoomed = false -- the frame may yet fail to come
    prune()
    backlog.isScreenDoomed, limit = isDoomed, math.max(PRUNE_AT, 2 * count)
  end
  checkpointAt = count
end

---@param call Call
function backlog.draw(call)
  if count >= MOST_CALLS then
    backlog.flush()
  end
  if call.covers and call.target == SCREEN then
    backlog.isScreenStale = false
  end
  if count > 0 then
    drawn[call.drawable or call.target] = true
    append(call)
  elseif call.target == SCREEN and backlog.isScreenDoomed then
    backlog.isScreenStale = true
  else
    perform(call)
  end
end

function backlog.install()
  stencil = love.graphics.stencil
end

return backlog
