function love.conf(settings)
  settings.version = "11.0"
  settings.window.width, settings.window.height = 320, 180
end
