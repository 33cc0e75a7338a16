@import dev.ladle.web.Show
@param java.time.Instant at
@if(at != null)<time datetime="${at.toString()}">${Show.time(at)}</time>@endif
