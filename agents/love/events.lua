-- The queue of love.event, which holds only what framestep and the game put into it.

local events = {}

local queue, first, last = {}, 1, 0

function events.push(...)
  last = last + 1
  queue[last] = { count = select("#", ...), ... }
  return true
end

local function take()
  local event = queue[first]
  if event then
    queue[first], first = nil, first + 1
    return unpack(event, 1, event.count)
  end
end

---@param onPump fun(isWaiting: boolean) is called before the game looks for events
---@param isHeaded boolean
function events.install(onPump, isHeaded)
  local module = love.event
  local realPump, realPoll, realClear = module.pump, module.poll_i, module.clear
  local function forward(name, ...)
    return name and events.push(name, ...)
  end
  module.push, module.poll_i = events.push, take
  function module.pump()
    onPump(false)
    while forward(realPoll()) do -- those of threads
    end
    if isHeaded then
      realPump()
      realClear()
    end
  end
  function module.poll()
    return take
  end
  function module.wait()
    while first > last do
      onPump(true)
    end
    return take()
  end
  function module.clear()
    queue, first, last = {}, 1, 0
  end
  function module.quit(status)
    return events.push("quit", status)
  end
end

return events
