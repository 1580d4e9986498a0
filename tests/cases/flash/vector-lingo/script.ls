on startMovie
  m = new(#vectorShape)
  m.strokeWidth = 0
  m.vertexList = [[#vertex: point(-10, -5)], [#vertex: point(10, -5)], [#vertex: point(10, 5)]]
  m.addVertex(4, point(-10, 5))
  put m.type, m.rect, m.regPoint, m.vertex.count
  m.fillMode = #solid
  m.fillColor = rgb(0, 0, 255)
  put m.image.extractAlpha().getPixel(5, 5, #integer)
  m.closed = TRUE
  put m.image.getPixel(5, 5), m.image.extractAlpha().getPixel(5, 5, #integer)

  moveVertex(m, 2, 10, 0)
  m.vertex[3] = point(20, 5)
  m.vertex[1].handle1 = point(3, 0)
  m.moveVertexHandle(1, 2, 0, 2)
  put m.width, m.vertex[2], m.vertex[2].locH, m.vertexList[1]

  m.newCurve(5)
  m.addVertex(6, point(0, 0), 1, 2, 3, 4)
  m.curve[2].vertex[1] = point(1, 1)
  put m.curve.count, m.vertexList[5], m.curve[2]
  deleteVertex(m, 6)
  m.deleteVertex(5)

  m.regPointVertex = 3
  m.antiAlias = FALSE
  put m.regPoint, m.antiAlias, m.vertexList.count
end
