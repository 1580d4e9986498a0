global gConnection

on startMovie
  gConnection = new(xtra "Multiuser")
  put gConnection.setNetMessageHandler(#hear, script 1)
  put gConnection.connectToNetServer("Ann", "", "chat.example.com", 1626, "lobby")
  put gConnection.getNumberWaitingNetMessages()
end

on hear me
  message = gConnection.getNetMessage()
  put message.subject, message.errorCode, gConnection.getNetErrorString(message.errorCode)
  put gConnection.sendNetMessage("@AllUsers", "chat", "hello")
end
