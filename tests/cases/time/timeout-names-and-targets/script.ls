on startMovie
  timeout("A").new(100, #tick)
  timeout("a").new(100, #tick, "hi")
  put count(the timeoutList)
end

on tick a, b
  put [a, b]
end
