-- Answers framestep's requests. It runs as a coroutine, which yields whenever the game is to run a tick.

local exposed, graphics, input, json = import("exposed"), import("graphics"), import("input"), import("json")
local readings, state, system, values = import("readings"), import("state"), import("system"), import("values")
local clock, order, window, wire = import("clock"), import("order"), import("window"), import("wire")

local CALLS = { call = "verb", scenario = "scenario", check = "check", load = "load" }
local ABILITIES = { "keyboard", "mouse", "touch", "gamepad", "eval", "debug", "scenarios", "checks" }
local NONE = {}

local function hello()
  local abilities = { unpack(ABILITIES) }
  for _, name in ipairs(order.keys(readings, true)) do
    abilities[#abilities + 1] = name
  end
  window.fix()
  if window.isOpen() then
    abilities[#abilities + 1] = "picture"
    abilities[#abilities + 1] = "layers"
  end
  return { version = 1, host = "love", abilities = abilities, width = window.width, height = window.height, hz = clock.hz }
end

local function carryOut(op)
  local args, value, isPending = {}, nil, false
  for index, arg in ipairs(op.args or NONE) do
    args[index] = json.revive(arg)
  end
  if op.op == "read" then
    value = readings[op.name](args[1], op.path or NONE)
  elseif op.op == "eval" then
    value = state.evaluate(op.source, unpack(args, 1, #(op.args or NONE)))
  elseif op.op == "await" then
    value, isPending = exposed.await()
  else
    value, isPending = exposed.call(CALLS[op.op], op.name, unpack(args, 1, #(op.args or NONE)))
  end
  return isPending and '{"pending":true}' or '{"value":' .. values.encode(value, op.budget) .. "}"
end

local function resultOf(op)
  local hasEnded, result = pcall(carryOut, op)
  if hasEnded then
    return result
  elseif type(result) == "table" and rawget(result, "refusal") then
    return values.encode({ error = result.refusal, wrong = result.wrong, names = result.names })
  end
  return values.encode({ error = wire.wordsOf(result) })
end

local function batch(ops, stopOnError)
  local results, last, told = {}, wire.tick, wire.tick
  for _, op in ipairs(ops) do
    if op.op == "step" then
      last = op.to or 0
      while wire.tick < last and not (stopOnError and wire.hasThrown) do
        if wire.tick > told then
          wire.send(',"more":true') -- if the next tick never ends, framestep knows which it is
        end
        coroutine.yield(wire.tick + 1 == last)
      end
    elseif op.op == "input" then
      input.deliver(op.input)
    else
      results[#results + 1] = resultOf(op)
    end
  end
  wire.send(',"results":[' .. table.concat(results, ",") .. "]")
end

local function look(layer)
  local layers = exposed.parts.layers or NONE
  if layer and not layers[layer] then
    local names = order.keys(layers, true)
    local offer = names[1] and 'It has "' .. table.concat(names, '", "') .. '"' or "Expose a canvas under layers"
    error(("the game has no layer %q. %s"):format(layer, offer), 0)
  end
  local pixels = graphics.capture(layer and layers[layer])
  if not pixels then
    error('the last tick drew no frame. Open the game with draw: "all" to see the one before', 0)
  elseif pixels:getFormat() ~= "rgba8" and pixels:getFormat() ~= "srgba8" then
    error(("the layer %q has the format %s, and only rgba8 can be read"):format(layer, pixels:getFormat()), 0)
  end
  local scale, left, top = window.placement()
  local part = { left, top, window.dimensions() }
  for index = 1, 4 do
    part[index] = math.floor(part[index] * (index > 2 and scale or 1) + 0.5)
  end
  local picture = { format = "frame", bytes = pixels:getSize(), width = pixels:getWidth(), height = pixels:getHeight(), part = part }
  wire.send(',"picture":' .. values.encode(picture))
  system.write(pixels:getPointer(), picture.bytes)
  return layer and pixels:release()
end

--- Serves for ever. Each yield says whether the tick that it asks for is the last of its step.
return function(start)
  wire.send(',"hello":' .. values.encode(hello()))
  while true do
    local request = wire.receive()
    if request.look then
      local hasEnded, problem = pcall(look, request.look.layer)
      if not hasEnded then
        wire.send(wire.failure(wire.wordsOf(problem)))
      end
    else
      batch(request.ops, start.stopOnError)
    end
  end
end
