on mouseDown
  put the doubleClick
end
