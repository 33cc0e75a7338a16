@import dev.ladle.web.Show
@param String csrf
@param dev.ladle.server.JobView job
@param dev.ladle.server.Page<dev.ladle.metastore.Run> runs
@template.layout(title = job.name(), csrf = csrf, content = @`
  <div class="heading">
    <h1><a href="/">Jobs</a> / ${job.name()}</h1>
    <form method="post" action="${Show.jobLink(job.name())}/runs">
      <input type="hidden" name="csrf" value="${csrf}">
      <button>Run now</button>
    </form>
  </div>
  @if(job.problem() != null)
    <p class="problem">${job.problem()}</p>
  @else
    <details class="card"><summary>Definition</summary><pre>${job.definition()}</pre></details>
  @endif
  @template.live(content = @`
    <dl class="card facts">
      <div><dt>Schedule</dt><dd>@if(job.schedule() == null)On demand @else<code>${job.schedule()}</code>@endif</dd></div>
      @if(job.nextDueAt() != null)<div><dt>Next due</dt><dd>@template.time(job.nextDueAt())</dd></div>@endif
      @if(job.lastValue() != null)<div><dt>Last value</dt><dd>${job.lastValue()}</dd></div>@endif
    </dl>
    <h2>History</h2>
    @if(runs.items().isEmpty())
      <p class="card empty">No runs yet. Press <b>Run now</b> to start one.</p>
    @else
      <div class="card">
        <table>
          <thead>
            <tr><th>Run</th><th>Status</th><th>Scheduled</th><th class="number">Took</th><th class="number">Rows</th><th>Result</th></tr>
          </thead>
          <tbody>
            @for(var run : runs.items())
              <tr>
                <th scope="row"><a href="${Show.link(run)}">#${run.id()}</a></th>
                <td>@template.status(run.status())</td>
                <td>@template.time(run.scheduledAt())</td>
                <td class="number">${Show.duration(run.startedAt(), run.finishedAt())}</td>
                <td class="number">${Show.count(run.rows())}</td>
                <td class="wrap muted">
                  @if(run.error() != null)${run.error().lines().findFirst().orElse("")}
                  @elseif(run.lastValue() != null)Last value ${run.lastValue()}
                  @endif
                </td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
      @if(runs.next() != null)<p><a href="${Show.jobLink(job.name())}?cursor=${runs.next()}">Older runs</a></p>@endif
    @endif
  `)
`)
