package dev.ladle.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/** A server process, and a client for its API. */
record RunningServer(Launch launch, URI address, String token) {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    static RunningServer start(Sandbox sandbox, String command) {
        Launch launch = sandbox.ladle(command + " --port 0");
        URI address = URI.create(launch.awaitOutput("http://127\\.0\\.0\\.1:\\d+"));
        return new RunningServer(
                launch,
                address,
                Sandbox.read(sandbox.home().resolve("admin.token")).strip());
    }

    /** Sends only the given headers, as name and value. */
    HttpResponse<String> send(String method, String path, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(address + path)).method(method, HttpRequest.BodyPublishers.noBody());
        return HTTP.sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    HttpResponse<String> authorized(String method, String path) {
        HttpResponse<String> response = send(method, path, "Authorization", "Bearer " + token);
        assertThat(response.body()).doesNotContain(TestDatabase.PASSWORD);
        return response;
    }

    JsonNode api(String method, String path, int status) {
        HttpResponse<String> response = authorized(method, "/api/v1" + path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        try {
            return new ObjectMapper().readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<JsonNode> runs(String job) {
        return api("GET", "/jobs/" + job + "/runs?limit=1000", 200)
                .get("items")
                .valueStream()
                .toList();
    }

    long deliveredRows(String job) {
        return runs(job).stream()
                .filter(run -> run.get("status").asText().equals("succeeded"))
                .mapToLong(run -> run.get("rows").asLong())
                .sum();
    }
}
