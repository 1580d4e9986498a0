on startMovie
  the randomSeed = 12345
  put [random(10), random(10), random(10), random(10), random(10)]
end
