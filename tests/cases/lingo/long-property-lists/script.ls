-- A list that is long and often searched gets an index, which must change no answer.
on startMovie
  table = ["twin": 0]
  repeat with i = 1 to 200
    table.addProp(symbol("s" & i), i)
    table.addProp("t" & i, -i)
    table.addProp(i, i * 2)
  end repeat
  table.addProp(#twin, 1)
  table.addProp(#s7, 0)
  repeat with turn = 1 to 3
    repeat with i = 1 to 40
      warm = table.getaProp(#absent)
    end repeat
    put [table.s150, table["s150"], table[#t150], table.getaProp(150), table["T150"], table.s7]
    put [table[#twin], table["twin"], table.findPos(#s200), table.findPos("late")]
    if turn = 1 then table.deleteProp(#s7)
    if turn = 1 then table["late"] = 1
    if turn = 2 then table.addProp(1.5, 0)
  end repeat
  put table.getaProp(150.0)
end
