on startMovie
  put voiceCount()
  put _movie.active3dRenderer
  put "on"
end

on enterFrame
  put sprite(1).voiceCount
end

on exitFrame
  put member(1).locH
end
