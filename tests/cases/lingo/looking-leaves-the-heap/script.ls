global gList, gTable

on startMovie
  gList = [1, 2]
  gTable = [#a: [3]]
end

on meddle
  gList.add(9)
  gTable.a[1] = 9
  gTable[#b] = []
  repeat with i = 1 to 40000
    garbage = [i, i, i]
  end repeat
  return gList.count
end
