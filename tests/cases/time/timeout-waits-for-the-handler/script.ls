global gStart

on startMovie
  gStart = the milliseconds
  timeout("beat").new(100, #tick)
  repeat while the milliseconds < gStart + 550
    updateStage
  end repeat
  put "handler ends"
end

on tick
  put the milliseconds - gStart
end
