on startMovie
  put count(the windowList)
  put the activeWindow
  put the frontWindow
end
