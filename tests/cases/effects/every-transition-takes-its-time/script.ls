on startMovie
  wrong = []
  repeat with kind = 1 to 52
    if timed(kind, kind mod 3 + 1, kind, FALSE) <> (kind mod 3 + 1) * 250 then wrong.add(kind)
  end repeat
  put wrong
  put timed(1, 0, 1, FALSE)
  put timed(1, 999, 999, FALSE)
  put timed(1, 4, 1, TRUE)
  put timed(53, 4, 1, FALSE)
end

on timed kind, quarters, chunk, area
  start = the milliseconds
  puppetTransition kind, quarters, chunk, area
  updateStage
  return (the milliseconds - start + 5) / 10 * 10
end
