-- The readings of docs/protocol.md. None changes the game.

local backlog, exposed, order, state = import("backlog"), import("exposed"), import("order"), import("state")
local texts, values, window = import("texts"), import("values"), import("window")

local readings = { vocabulary = exposed.vocabulary, viewport = window.viewport, controls = import("controls") }

function readings.state(_, path)
  if exposed.parts.state then
    return values.partAt(exposed.get("state"), path)
  end
  return state.at(path)
end

function readings.status()
  local isReady = exposed.parts.ready == nil or exposed.get("ready")
  return { phase = isReady and "ready" or "booting", summary = exposed.get("summary"), game = exposed.get("status") }
end

function readings.settled()
  return { said = exposed.parts.settled == nil and values.null or not not exposed.get("settled"), busy = false }
end

function readings.save()
  return exposed.get("save") or error("the game exposes no save", 0)
end

--- Diagnostics are a list of { name, function }, since a table's keys have no order.
function readings.diagnostics()
  local list = {}
  for index, pair in ipairs(exposed.parts.diagnostics or list) do
    local hasEnded, value = pcall(pair[2])
    list[index] = { name = pair[1], value = value, error = not hasEnded and tostring(value) or nil }
    if value == nil or not hasEnded then
      list[index].value = values.null
    end
  end
  return list
end

function readings.texts()
  return texts.on(backlog.SCREEN)
end

function readings.regions()
  local regions = values.object({})
  for name, region in pairs(exposed.get("regions") or regions) do
    regions[name] = type(region) == "function" and region() or region
  end
  return regions
end

function readings.region(name)
  local regions = readings.regions()
  return regions[name] or error(exposed.lacks("region", name, order.keys(regions, true)))
end

return readings
