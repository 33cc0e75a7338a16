@import dev.ladle.web.Show
@param String csrf
@param dev.ladle.server.Page<dev.ladle.web.Dashboard.JobRow> jobs
@param java.util.List<String> brokenFiles
@template.layout(title = "Jobs", csrf = csrf, content = @`
  <h1>Jobs</h1>
  @for(String problem : brokenFiles)<p class="problem">${problem}</p>@endfor
  @template.live(content = @`
    @if(jobs.items().isEmpty())
      <p class="card empty">No jobs yet. Save one with <code>ladle job --apply FILE</code>, and it appears here.</p>
    @else
      <div class="card">
        <table>
          <thead>
            <tr><th>Job</th><th>Last run</th><th class="number">Rows</th><th>Started</th><th>Recent runs</th><th>Next due</th></tr>
          </thead>
          <tbody>
            @for(var row : jobs.items())
              <tr>
                <th scope="row"><a href="${Show.jobLink(row.job().name())}">${row.job().name()}</a></th>
                @if(row.recent().isEmpty())
                  <td colspan="4" class="muted">Has not run yet</td>
                @else
                  !{var last = row.recent().get(0);}
                  <td><a class="plain" href="${Show.link(last)}">@template.status(last.status())</a></td>
                  <td class="number">${Show.count(last.rows())}</td>
                  <td>@template.time(last.startedAt())</td>
                  <td>
                    <span class="strip">
                      @for(var run : row.recent())
                        <a class="status ${Show.word(run.status())}" href="${Show.link(run)}"
                           title="Run ${run.id()}: ${Show.word(run.status())}, ${Show.count(run.rows())} rows">${Show.symbol(run.status())}</a>
                      @endfor
                    </span>
                  </td>
                @endif
                <td>
                  @if(row.job().nextDueAt() == null)<span class="muted">On demand</span>@endif
                  @template.time(row.job().nextDueAt())
                </td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
      @if(jobs.next() != null)<p><a href="/?cursor=${Show.encode(jobs.next())}">More jobs</a></p>@endif
    @endif
  `)
`)
