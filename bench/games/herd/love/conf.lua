function love.conf(settings)
  settings.window.width, settings.window.height = 640, 360
end
