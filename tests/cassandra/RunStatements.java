import com.datastax.driver.core.Cluster;
import com.datastax.driver.core.ProtocolVersion;
import com.datastax.driver.core.ResultSetFuture;
import com.datastax.driver.core.Session;
import com.datastax.driver.core.SimpleStatement;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Runs lines of "seconds, tab, CQL" on the local node, each with the server's clock set to those seconds, so that a
 * quick load is stored as one that took a whole window. Only the Java driver can set that clock. The
 * arguments are the port, and how many statements may be under way at once.
 */
public final class RunStatements {
    private RunStatements() {}

    public static void main(String[] arguments) throws IOException {
        int inFlight = Integer.parseInt(arguments[1]);
        Cluster.Builder builder = Cluster.builder().addContactPoint("127.0.0.1").withPort(Integer.parseInt(arguments[0]));
        try (Cluster cluster = builder.withProtocolVersion(ProtocolVersion.V5).withoutMetrics().build();
                Session session = cluster.connect();
                BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
            Queue<ResultSetFuture> pending = new ArrayDeque<>();
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                String[] fields = line.split("\t", 2);
                pending.add(session.executeAsync(new SimpleStatement(fields[1]).setNowInSeconds(Integer.parseInt(fields[0]))));
                if (pending.size() >= inFlight) {
                    pending.remove().getUninterruptibly();
                }
            }
            pending.forEach(ResultSetFuture::getUninterruptibly);
        }
    }
}
