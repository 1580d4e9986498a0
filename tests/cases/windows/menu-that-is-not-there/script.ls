on startMovie
  put the name of menu 3
end
