<%-- A region that fetches itself again every two seconds, for as long as it may change. --%>
@param boolean changing = true
@param gg.jte.Content content
@if(changing)
  <div id="live" hx-get="" hx-trigger="every 2s" hx-select="#live" hx-swap="outerHTML">${content}</div>
@else
  <div id="live">${content}</div>
@endif
