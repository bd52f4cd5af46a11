-- Remembers what was sent to each shader, so that a call that was held back is drawn with the values of its time.

---@class Uniforms
---@field shader userdata
---@field sent table<string, Call> by the uniform's name
---@field canvases userdata[] those among the values

local uniforms = {}

local latest = setmetatable({}, { __mode = "k" }) -- by shader: what was sent, and the canvases among it
local applied = {} -- by shader, while the backlog plays

--- Gives the values that a shader has now. Later sends do not change them.
---@return Uniforms?
function uniforms.of(shader)
  local values = latest[shader]
  return values and { shader = shader, sent = values.sent, canvases = values.canvases }
end

function uniforms.has(shader, name)
  return latest[shader] ~= nil and latest[shader].sent[name] ~= nil
end

---@param call Call its arguments are those after the shader
function uniforms.remember(shader, name, call)
  local sent, canvases = {}, {}
  for other, earlier in pairs(latest[shader] and latest[shader].sent or sent) do
    sent[other] = earlier
  end
  sent[name] = call
  for _, each in pairs(sent) do
    for index = 2, each.count do
      canvases[#canvases + 1] = type(each[index]) == "userdata" and each[index] or nil
    end
  end
  latest[shader] = { sent = sent, canvases = canvases }
end

---@param values Uniforms?
function uniforms.apply(values)
  if not values then
    return
  end
  local before = applied[values.shader] or latest[values.shader].sent
  for name, call in pairs(values.sent) do
    if before[name] ~= call then
      pcall(call.run, values.shader, unpack(call, 1, call.count))
    end
  end
  applied[values.shader] = values.sent
end

function uniforms.applyLatest()
  for shader in pairs(applied) do
    uniforms.apply(uniforms.of(shader))
  end
  applied = {}
end

return uniforms
