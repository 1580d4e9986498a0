global gScore, version

on startMovie
  gScore = 5
  put _global.gScore
  _global.gScore = 6
  put gScore
  put _global.gNever
  put version
  _global.clearGlobals()
  put gScore
  put version
  trace("traced")
  put abs(randomVector().magnitude - 1) < 0.0001
end
