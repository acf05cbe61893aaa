# Joins the page's files into one C++ string in OUTPUT. The tool puts the data in when it runs.

file(READ page.css STYLE)
foreach(part list plot page)
  file(READ ${part}.js text)
  string(APPEND SCRIPT "${text}")
endforeach()
set(DATA "@DATA@")
file(READ page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT} "R\"page(${page})page\"\n")
