global gScore, gFile

on branches a, b
  global gOther
  if a > 1 then
    put "big"
  else if a = 1 and (b or not gOther) then
    nothing
  else
    if b then
      exit
    end if
    put -(a - 1) * (b + 2.5), a - (b - 1)
  end if
  if (a and b) or gScore then
  else
  end if
end

on loops items
  repeat with i = 10 down to 1
    repeat with each in items
      if each = i then
        next repeat
      end if
      if each then
        beep
        exit repeat
      end if
    end repeat
  end repeat
  set i to 1
  repeat while i <= 3
    if i then
      if items then
        beep
        next repeat
      end if
    end if
    set i to 1 + i
  end repeat
end

on chunks text
  put char 1 to (length(text) - 1) of word 2 of text into line 3 of field "out"
  put QUOTE & the last word in text & RETURN before text
  delete the last item of text
  delete the last char of line 2 of text
  hilite word 1 of field 2
  hilite field 2
  set the textStyle of word 1 of field 2 to "bold"
  return the number of lines in text
end

on commands
  set the locH of sprite (gScore + 1) to the mouseH
  set the checkMark of menuItem 2 of menu "File" to sprite 1 intersects 2
  set gFile to FileIO(mNew, "read", the pathName & "a.txt")
  gFile(mDispose)
  go to the frame + 1
  go frame "a" of movie "b"
  go movie "c"
  go loop
  play done
  sound playFile 1, "a.aif"
  open "a.txt" with "Notepad"
  when keyDown then if the key = "a" then beep
  cursor([1, 2])
  tell window "w"
    puppetTempo 5
  end tell
  return [#a: [], "b": [:]]
end
