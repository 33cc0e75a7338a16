@param String title
@param String csrf
@param gg.jte.Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"includeIndicatorStyles": false, "allowEval": false}'>
  <title>${title} · Ladle</title>
  <link rel="icon" href="/assets/ladle.svg">
  <link rel="stylesheet" href="/assets/ladle.css">
  <script src="/assets/htmx.js" defer></script>
  <script src="/assets/ladle.js" defer></script>
</head>
<body>
<header>
  <a class="brand" href="/"><img src="/assets/ladle.svg" alt="" width="24" height="24"> Ladle</a>
  @if(!csrf.isEmpty())
    <form method="post" action="/logout">
      <input type="hidden" name="csrf" value="${csrf}">
      <button class="quiet">Log out</button>
    </form>
  @endif
</header>
<main>${content}</main>
</body>
</html>
