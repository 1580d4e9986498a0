global gState, gCount

on startMovie
  gState = #waiting
  gCount = 0
end

on exitFrame
  gCount = gCount + 1
  if gCount = 45 then gState = #done
end
