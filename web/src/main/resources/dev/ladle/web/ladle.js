// Pages arrive with times in UTC. Show them in the viewer's zone.
const format = new Intl.DateTimeFormat(undefined, {dateStyle: 'medium', timeStyle: 'medium'});

htmx.onLoad(root => root.querySelectorAll('time').forEach(time => {
  time.title = time.dateTime;
  time.textContent = format.format(new Date(time.dateTime));
}));
