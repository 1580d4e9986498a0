on startMovie
  a = new(#field)
  a.text = "copied"
  b = new(#bitmap)
  b.name = "b"
  b.media = a.media
  a.text = "changed"
  put [b.name, b.type, b.text, ilk(a.media)]
end
