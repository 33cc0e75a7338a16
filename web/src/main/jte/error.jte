@param String csrf
@param String message
@template.layout(title = "Problem", csrf = csrf, content = @`
  <p class="problem" role="alert">${message}</p>
  <p><a href="/">Back to the jobs</a></p>
`)
