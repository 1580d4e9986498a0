global gCount

on exitFrame
  gCount = gCount + 1
  if gCount = 2 then noSuchHandler
  put gCount
end
