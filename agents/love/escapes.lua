-- Names the ways by which real time and chance can still reach a game.

local order, wire = import("order"), import("wire")

local escapes = {}

local function watch(owner, key, name, message)
  local real = owner and owner[key]
  if real then
    owner[key] = function(...)
      wire.escape(name, message)
      return real(...)
    end
  end
end

function escapes.install()
  function order.onChance()
    wire.escape("pairs", "a table has objects as keys that hold the same values, so their order follows their addresses. "
      .. "Give each one an id, or keep them in a list")
  end
  watch(love.thread, "newThread", "love.thread", "a thread runs in real time, beside the ticks")
  watch(love.graphics, "newVideo", "Video", "a video plays in real time")
  watch(_G.io, "popen", "io.popen", "another program runs in real time")
  watch(package.preload, "enet", "enet", "the network answers in real time")
  watch(package.preload, "socket.http", "socket.http", "the network answers in real time")
  function _G.collectgarbage(option, ...)
    if option == "count" then
      wire.escape("collectgarbage", "the size of the heap differs from run to run")
    end
    return collectgarbage(option or "collect", ...)
  end
  local loadSocket = package.preload["socket.core"]
  package.preload["socket.core"] = loadSocket
    and function(...)
      local socket = loadSocket(...)
      for _, key in ipairs({ "tcp", "tcp4", "tcp6", "udp", "udp4", "udp6", "connect" }) do
        watch(socket, key, "socket", "the network answers in real time")
      end
      return socket
    end
  if love.system then
    local clipboard = ""
    function love.system.getClipboardText()
      return clipboard
    end
    function love.system.setClipboardText(text)
      clipboard = tostring(text)
    end
    function love.system.openURL(url)
      print("openURL: " .. tostring(url))
      return true
    end
  end
end

return escapes
