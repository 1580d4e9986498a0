on startMovie
  put char 2 of "abc", word 2 of "one two", the last item of "y,z"
  put the number of chars in "abc", the number of items in "a,b", the number of words in "a b", the number of lines in "a"
  s = "abc"
  put "<" before s
  put "!" after s
  delete char 2 of s
  put s
  n = 0
  repeat with i = 3 down to 1
    if i = 2 then next repeat
    n = n + i
  end repeat
  repeat with i in [4, 5]
    n = n + i
    exit repeat
  end repeat
  put n
  case 2 of
  2: put "two"
  otherwise: put "other"
end case
put 7 / 2, 7 mod \
2, -2
put "abc" contains "B", "abc" starts "a", not TRUE, 1 <> 2 and 2 >= 2, FALSE or 1 <= 1, voidP(VOID)
put [charToNum(BACKSPACE), charToNum(ENTER), charToNum(TAB), charToNum(RETURN), charToNum(QUOTE), charToNum(SPACE)]
put ("a" & RETURN & "c").paragraph[2]
put power(10.0, 400), sqrt(-1.0)
end
