on startMovie
  put _movie.scriptExecutionStyle
  put member("missing")
  put script("missing")
  put the number of member "missing"
  _movie.scriptExecutionStyle = 9
  put member("missing")
  put the scriptExecutionStyle
  put script("missing")
end
