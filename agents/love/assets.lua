-- An event for each file that the game loads, and the file that each sound came from.

local order, values, wire = import("order"), import("values"), import("wire")

local LOADERS = {
  graphics = { "newImage", "newFont", "newImageFont" },
  image = { "newImageData", "newCompressedData" },
  audio = { "newSource" },
  sound = { "newSoundData", "newDecoder" },
  filesystem = { "newFileData" },
}

local assets = { paths = order.origins }

local reported = {}

local function report(path, isThere)
  if reported[path] ~= isThere then
    reported[path] = isThere
    wire.emit("asset", { path = path, ok = isThere, reason = isThere and values.null or "there is no such file" })
  end
end

local function watch(module, name)
  local real, getInfo = module[name], love.filesystem.getInfo
  module[name] = function(from, ...)
    local path = assets.paths[from]
    if type(from) == "string" and (name ~= "newFileData" or ... == nil) then
      path = from
      report(path, getInfo(path) ~= nil)
    end
    if not path then
      return real(from, ...)
    end
    local isMade, made, reason = pcall(real, from, ...)
    if not isMade then
      return real(from, ...) -- for the error, with the game's line
    elseif made == nil then
      return nil, reason
    end
    assets.paths[made] = path
    return made
  end
end

function assets.install()
  for module, names in pairs(LOADERS) do
    for _, name in ipairs(love[module] and names or {}) do
      watch(love[module], name)
    end
  end
end

return assets
