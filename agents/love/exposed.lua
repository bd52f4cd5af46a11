-- What a game offers through the global `framestep`, and the calls into it.

local order, values, window, wire = import("order"), import("values"), import("window"), import("wire")

local exposed = {
  parts = {}, -- as given to framestep.expose
}

local parts = exposed.parts
local running ---@type { thread: thread, conclude: fun(hasEnded: boolean, ...): any }?
local outcome ---@type { value: any, error: any }?

--- Gives a part, which the game may have given as a function of no arguments.
function exposed.get(name)
  if type(parts[name]) == "function" then
    return parts[name]()
  end
  return parts[name]
end

--- Gives the names in a table, with dots for those in tables within it, and what each stands for.
---@return string[], table<string, any>
function exposed.list(members, prefix, names, found)
  local MOST_PREFIX = 200
  prefix, names, found = prefix or "", names or {}, found or {}
  for _, key in ipairs(order.keys(members or {}, true)) do
    local member, name = members[key], prefix .. tostring(key)
    if type(member) == "function" then
      names[#names + 1], found[name] = name, member
    elseif type(member) == "table" and values.isData(key, member) and #prefix < MOST_PREFIX then
      exposed.list(member, name .. ".", names, found)
    end
  end
  return names, found
end

--- Makes the error for a name that the game lacks.
function exposed.lacks(what, name, names)
  return { refusal = "the game has no such " .. what .. (names[1] and "." or ": it exposes none"), wrong = name, names = names }
end

local function wordsOf(kind)
  local names, found = exposed.list(parts[kind])
  for index, name in ipairs(names) do
    local info, params = debug.getinfo(found[name], "u"), {}
    for position = 1, info.nparams do
      params[position] = debug.getlocal(found[name], position)
    end
    params[#params + 1] = info.isvararg and "...rest" or nil
    names[index] = { name = name, params = table.concat(params, ", "), help = type(parts.help) == "table" and parts.help[name] or "" }
  end
  return names
end

function exposed.vocabulary()
  local help = type(parts.help) == "string" and parts.help or nil
  return { verbs = wordsOf("verbs"), scenarios = wordsOf("scenarios"), checks = wordsOf("checks"), help = help }
end

local function resume(...)
  local results = { coroutine.resume(running.thread, ...) }
  if coroutine.status(running.thread) == "dead" then
    outcome, running = running.conclude(unpack(results, 1, 3)), nil
  end
end

--- Lets a function that waits go on, after a tick.
function exposed.endTick()
  return running and resume()
end

local conclusions = {}

function conclusions.verb(hasEnded, result)
  return hasEnded and { value = result } or { error = result or "it failed" }
end

conclusions.scenario = conclusions.verb

function conclusions.check(hasEnded, result, reason)
  if not hasEnded or type(result) == "string" then
    return { value = { passed = false, reason = wire.wordsOf(result) } }
  end
  return { value = { passed = result ~= false and (result ~= nil or reason == nil), reason = tostring(reason or "") } }
end

function conclusions.load(hasEnded, result, reason)
  if hasEnded and (result == false or result == nil and reason ~= nil) then
    return { error = reason or "the game has refused the save" }
  end
  return conclusions.verb(hasEnded, not hasEnded and result or nil)
end

--- Gives the value of the last call, and whether it still waits.
function exposed.await()
  if outcome and outcome.error then
    error(outcome.error, 0)
  end
  return outcome and outcome.value, running ~= nil
end

--- Calls a function of the game's, which may wait for the next tick with coroutine.yield.
---@param kind "verb"|"scenario"|"check"|"load"
function exposed.call(kind, name, ...)
  local member = parts.load
  if kind ~= "load" then
    local names, found = exposed.list(parts[kind .. "s"])
    member = found[name] or error(exposed.lacks(kind, name, names))
  elseif not member then
    error("the game exposes no load", 0)
  end
  running, outcome = { thread = coroutine.create(member), conclude = conclusions[kind] }, nil
  resume(...)
  return exposed.await()
end

function exposed.install()
  _G.framestep = {
    expose = function(given)
      for name, part in pairs(given) do
        parts[name] = part
      end
      window.declared = parts.size
    end,
    emit = function(kind, data)
      wire.emit(tostring(kind), type(data) == "table" and next(data) and data or values.object({ value = data }))
    end,
  }
end

return exposed
