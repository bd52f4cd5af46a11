-- Gives the keys of a table one order in every run. LuaJIT's own follows random numbers and addresses.

local INDEX, NUMBER, STRING, BOOLEAN, OBJECT = 1, 2, 3, 4, 5
local LIKENESS_DEPTH, MOST_LIKENED = 3, 64

local order = {}

--- Called when a game walks objects that nothing tells apart.
order.onChance = function() end

--- The file that each of LÖVE's objects was made of. It tells apart objects that have no fields.
order.origins = setmetatable({}, { __mode = "k" })

local ages, lastAge = setmetatable({}, { __mode = "k" }), 0 -- objects as keys, by when they were first walked
local known = setmetatable({}, { __mode = "k" }) -- the sorted keys of tables that have no objects as keys
local walks = {} -- the keys of the tables that next has gone through in this tick

--- Is next, for a loop. One that LuaJIT has compiled for next itself may skip entries, or never end once it gets another function.
local function plainNext(container, key)
  return next(container, key)
end
order.plainNext = plainNext

local function rank(key)
  local kind = type(key)
  if kind == "number" then
    return key >= 0 and key % 1 == 0 and INDEX or NUMBER
  end
  return kind == "string" and STRING or kind == "boolean" and BOOLEAN or OBJECT
end

local function isBefore(one, other)
  local first, second = rank(one), rank(other)
  if first ~= second then
    return first < second
  elseif first == BOOLEAN then
    return other and not one
  elseif first == OBJECT then
    return (ages[one] or 0) < (ages[other] or 0)
  end
  return one < other
end

--- Words what an object holds, down to a depth.
local function likeness(value, depth)
  local kind = type(value)
  if rank(value) ~= OBJECT then
    return tostring(value)
  elseif kind == "function" then
    local info = debug.getinfo(value, "S")
    return info.short_src .. ":" .. info.linedefined
  elseif kind ~= "table" or depth == 0 then
    return order.origins[value] or kind
  end
  local parts = {}
  for key, item in plainNext, value do
    if #parts == MOST_LIKENED and depth < LIKENESS_DEPTH then
      return kind
    end
    parts[#parts + 1] = likeness(key, 0) .. "=" .. likeness(item, depth - 1)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

local function appendNewcomers(keys, newcomers, container, isReading)
  local words = {}
  for _, key in ipairs(newcomers) do
    words[key] = #newcomers > 1 and likeness(key, LIKENESS_DEPTH) .. likeness(rawget(container, key), 1) or ""
  end
  table.sort(newcomers, function(one, other)
    return words[one] < words[other]
  end)
  for index, key in ipairs(newcomers) do
    keys[#keys + 1] = key
    if not isReading then
      lastAge = lastAge + 1
      ages[key] = lastAge
      if words[key] == words[newcomers[index + 1]] then
        order.onChance()
      end
    end
  end
end

local function isStillRight(keys, container)
  for index = 1, #keys do
    if rawget(container, keys[index]) == nil then
      return false
    end
  end
  local count = 0
  for _ in plainNext, container do
    count = count + 1
  end
  return count == #keys
end

--- Gives indexes, other numbers, strings and booleans, each sorted; and then objects, oldest first.
---@param container table
---@param isReading? boolean leaves no trace that the game could see
---@return any[] keys which the caller must not change
function order.keys(container, isReading)
  local keys = known[container]
  if keys and isStillRight(keys, container) then
    return keys
  end
  local newcomers, hasObjects, hasOnlyStrings = {}, false, true
  keys = {}
  for key in plainNext, container do
    local kind = rank(key)
    local list = kind == OBJECT and not ages[key] and newcomers or keys
    list[#list + 1] = key
    hasObjects, hasOnlyStrings = hasObjects or kind == OBJECT, hasOnlyStrings and kind == STRING
  end
  table.sort(keys, not hasOnlyStrings and isBefore or nil)
  if hasObjects then
    appendNewcomers(keys, newcomers, container, isReading)
  end
  known[container] = not hasObjects and keys or nil
  return keys
end

local function advance(cursor)
  local container, keys = cursor[1], cursor[2]
  for index = cursor[3], #keys do
    local value = rawget(container, keys[index])
    if value ~= nil then
      cursor[3] = index + 1
      return keys[index], value
    end
  end
  return nil
end

local function isInOrder(container)
  local last = -1
  for key in plainNext, container do
    if rank(key) ~= INDEX or key < last then
      return false
    end
    last = key
  end
  return true
end

local function orderedPairs(container)
  if type(container) ~= "table" or pairs(container) ~= next then
    return pairs(container)
  elseif isInOrder(container) then
    return plainNext, container, nil
  end
  return advance, { container, order.keys(container), 1 }, nil
end

local function orderedNext(container, key)
  if type(container) ~= "table" or next(container) == nil then
    return next(container)
  elseif key == nil then
    walks[container] = nil
    if rawget(container, 1) ~= nil and rawget(container, 0) == nil then
      return 1, rawget(container, 1)
    end
  end
  local keys = walks[container] or order.keys(container)
  walks[container] = keys
  local low, high = 1, key == nil and 1 or #keys + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if isBefore(key, keys[middle]) then
      high = middle
    else
      low = middle + 1
    end
  end
  return advance({ container, keys, low })
end

local serials, lastSerial = setmetatable({}, { __mode = "k" }), 0

--- Is tostring, with a serial number in place of an address.
local function steadyToString(...)
  local value, text = ..., tostring(...)
  local start = rank(value) == OBJECT and value ~= nil and type(text) == "string" and text:match("^(.*: 0x)%x+$")
  if not start then
    return text
  end
  if not serials[value] then
    lastSerial = lastSerial + 1
    serials[value] = lastSerial
  end
  return ("%s%08x"):format(start, serials[value])
end

function order.endTick()
  if next(walks) then
    walks = {}
  end
end

function order.install()
  _G.pairs, _G.next, _G.tostring = orderedPairs, orderedNext, steadyToString
end

return order
