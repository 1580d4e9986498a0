-- A string remembers where its last chunk was, which must change no answer.
on startMovie
  s = "é one,two  three,"
  put [word 3 of s, word 2 of s, word 3 of s, word 4 of s, s.word.count, char 3 of s, char 4 of s]
  put [item 2 of s, item 3 of s, s.item.count]
  put "four five" after s
  put [item 3 of s, s.item.count, word 3 of s]
  put "s six" after s
  put [word 4 of s, s.word.count, item 2 of s]
  the itemDelimiter = "e"
  put [item 2 of s, s.item.count, word 1 of item 2 of s]
end
