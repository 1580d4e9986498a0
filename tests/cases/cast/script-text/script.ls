on startMovie
  made = new(#script)
  made.scriptText = "on twice n" & RETURN & "return n * 2" & RETURN & "end"
  put twice(4)
  made.scriptType = #parent
  put made.script.handlers()
  made.scriptText = "on broken" & RETURN & "if" & RETURN & "end"
end
