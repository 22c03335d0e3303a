function love.conf(settings)
  settings.modules.audio = false
  settings.window.vsync = 0
end
