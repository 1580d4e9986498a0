factory Counter
instance total

method mNew start
  set total to start
end

method mAdd
  set total to total + 1
  return me(mGet)
end
