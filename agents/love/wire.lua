-- The agent's messages, and the events that go with them.

local json, system, values = import("json"), import("system"), import("values")

local wire = {
  tick = 0, -- the one under way, or else the last that ended
  hasThrown = false, -- in the request under way
}

local events, escapes = {}, {}

function wire.receive()
  wire.hasThrown = false
  return json.decode(system.readLine())
end

---@param fields string more of the message, each with a comma in front
function wire.send(fields)
  if events[1] then
    fields, events = fields .. ',"events":[' .. table.concat(events, ",") .. "]", {}
  end
  local line = ('{"tick":%d,"printed":%d%s}\n'):format(wire.tick, system.printed(), fields)
  system.write(line, #line)
end

--- Gives the fields for a request that has failed.
---@param isInconclusive? boolean it is not the game's fault
function wire.failure(message, isInconclusive)
  return ',"error":' .. values.quote(message) .. (isInconclusive and ',"inconclusive":true' or "")
end

---@param kind string
---@param data table
function wire.emit(kind, data)
  events[#events + 1] = ('{"kind":%s,"tick":%d,"data":%s}'):format(values.quote(kind), wire.tick, values.encode(data))
end

--- Gives the calls of the game's code that led here, innermost first.
---@param thread? thread
---@return { place: string, name: string? }[]
function wire.stack(thread)
  local MOST_LEVELS, calls = 40, {}
  for level = 0, MOST_LEVELS do
    local info = thread and debug.getinfo(thread, level, "Sln") or not thread and debug.getinfo(level, "Sln")
    if not info then
      break
    elseif info.currentline > 0 and not info.source:find("^=framestep/") and not info.source:find("^=%[love ") then
      calls[#calls + 1] = { place = info.source:gsub("^[@=]", ""):sub(1, 200) .. ":" .. info.currentline, name = info.name }
    end
  end
  return calls
end

--- Words a thrown value, without a place in the agent.
function wire.wordsOf(thrown)
  local _, text = pcall(tostring, thrown)
  return (tostring(text):gsub("^framestep/%w+%.lua:%d+: ", ""))
end

--- Reports an error that the game has not caught. It is a handler for xpcall.
function wire.report(thrown)
  local message, calls, lines = wire.wordsOf(thrown), wire.stack(), {}
  for index, call in ipairs(calls) do
    lines[index] = "  at " .. (call.name and call.name .. " (" .. call.place .. ")" or call.place)
  end
  local source = message:match("([^%s:]+%.lua:%d+):") or calls[1] and calls[1].place
  wire.emit("error", { message = message, source = source, stack = lines[1] and table.concat(lines, "\n") })
  wire.hasThrown = true
end

--- Says, once for each place, that real time or chance has a way in.
function wire.escape(name, message)
  local call = wire.stack()[1]
  local source = call and call.place or ""
  if not escapes[name .. source] then
    escapes[name .. source] = true
    wire.emit("escape", { name = name, source = source, message = message })
  end
end

return wire
