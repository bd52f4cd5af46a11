-- The state of a game that names none: its globals, and the locals that its functions close over.

local order, values = import("order"), import("values")

local state = {}

local builtIn = {} -- the globals that are not the game's
local closures = setmetatable({}, { __mode = "k" })

--- Gives the upvalues of one of the game's functions, as { name, index, id }, and its file.
local function upvaluesOf(owner)
  if not closures[owner] then
    local info, list = debug.getinfo(owner, "Su"), {}
    list.file = info.source:match("^@(.*)")
    for index = 1, list.file and info.nups or 0 do
      list[index] = { name = debug.getupvalue(owner, index), index = index, id = debug.upvalueid(owner, index) }
    end
    closures[owner] = list
  end
  return closures[owner]
end

--- Queues the functions of a module, and tells whether it holds nothing else.
local function queueFunctions(module, queue)
  local MOST_ENTRIES, count, hasData, hasFunctions = 500, 0, false, false
  for key, value in order.plainNext, module do
    count, hasData, hasFunctions = count + 1, hasData or values.isData(key, value), hasFunctions or type(value) == "function"
    if count > MOST_ENTRIES then
      return false
    end
  end
  for _, key in ipairs(hasFunctions and order.keys(module, true) or {}) do
    local value = rawget(module, key)
    queue[#queue + 1] = type(value) == "function" and upvaluesOf(value)[1] and value or nil
  end
  return hasFunctions and not hasData
end

--- Gives the data by name, and where each local is kept. Of two with one name, the one further from the callbacks gets its file in front.
---@return table data
---@return table<string, { owner: function, index: integer }> locals
local function survey()
  local data, locals, queue, seen = values.object({}), {}, {}, {}
  local function meet(name, value)
    local kind = type(value)
    if kind == "function" then
      queue[#queue + 1] = value
    elseif kind == "table" and not values.foreign[value] then
      if seen[value] == nil then
        seen[value] = queueFunctions(value, queue)
      end
      data[name] = not seen[value] and value or nil
    elseif kind ~= "table" then
      data[name] = value
    end
  end
  queueFunctions(love, queue)
  for _, name in ipairs(order.keys(_G, true)) do
    if not builtIn[name] then
      meet(name, rawget(_G, name))
    end
  end
  for _, owner in ipairs(queue) do
    local upvalues = upvaluesOf(owner)
    for _, upvalue in ipairs(upvalues) do
      if not seen[upvalue.id] then
        local name, _, value = upvalue.name, debug.getupvalue(owner, upvalue.index)
        seen[upvalue.id] = true
        if locals[name] or data[name] ~= nil then
          local isAlias = type(value) == "table" and rawequal(data[name], value)
          name = not isAlias and upvalues.file .. ":" .. name
        end
        if name and not locals[name] then
          locals[name] = { owner = owner, index = upvalue.index }
          meet(name, value)
        end
      end
    end
  end
  return data, locals
end

---@param path string[]
function state.at(path)
  local first = path[1] and not builtIn[path[1]] and rawget(_G, path[1])
  return values.partAt(first and type(first) ~= "function" and { [path[1]] = first } or survey(), path)
end

--- Runs an expression or statements. They see the game's globals and those locals, and the arguments as `...`.
---@param source string
function state.evaluate(source, ...)
  local chunk, problem = loadstring("return " .. source, "=eval")
  if not chunk then
    chunk, problem = loadstring(source, "=eval")
  end
  if not chunk then
    error(problem .. ". On this host, eval takes Lua as text", 0)
  end
  local _, locals = survey()
  local scope = {}
  function scope.__index(_, name)
    if locals[name] then
      return (select(2, debug.getupvalue(locals[name].owner, locals[name].index)))
    end
    return _G[name]
  end
  function scope.__newindex(_, name, value)
    if locals[name] then
      debug.setupvalue(locals[name].owner, locals[name].index, value)
      jit.flush() -- compiled code may have taken it for a constant
    else
      _G[name] = value
    end
  end
  return setfenv(chunk, setmetatable({}, scope))(...)
end

--- Takes the globals that are there now for LÖVE's and not the game's.
function state.markGlobals()
  for name, value in pairs(_G) do
    builtIn[name] = true
    values.foreign[value] = type(value) == "table" or nil
  end
end

function state.markLibraries()
  for _, value in pairs(love) do
    values.foreign[value] = type(value) == "table" or nil
  end
  for _, name in ipairs({ "ffi", "utf8" }) do
    values.foreign[require(name)] = true
  end
end

return state
