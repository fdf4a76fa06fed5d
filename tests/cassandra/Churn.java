import com.datastax.driver.core.Cluster;
import com.datastax.driver.core.PreparedStatement;
import com.datastax.driver.core.ResultSetFuture;
import com.datastax.driver.core.Session;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.apache.cassandra.service.StorageServiceMBean;

/**
 * Writes to tables of the keyspace "churn", one flush at a time, which nodetool is too slow to do thousands of times.
 * Each line of input is a command, and is answered by a line:
 *
 * <pre>
 * write TABLE BYTES KEY...   writes a row of random bytes for each key, and flushes
 * size TABLE...              waits until compaction has caught up, and prints each table's bytes on disk
 * </pre>
 */
public final class Churn {
    private static final String COMPACTION_POOL =
            "org.apache.cassandra.metrics:type=ThreadPools,path=internal,scope=CompactionExecutor,name=";
    /** A task is in neither count for a moment, as it leaves the queue. */
    private static final int IDLE_READINGS = 3;

    private final Session session;
    private final MBeanServerConnection server;
    private final Map<String, PreparedStatement> inserts = new HashMap<>();
    private final SplittableRandom random = new SplittableRandom(1);

    private Churn(Session session, MBeanServerConnection server) {
        this.session = session;
        this.server = server;
    }

    public static void main(String[] arguments) throws Exception {
        Cluster.Builder builder = Cluster.builder().addContactPoint("127.0.0.1").withPort(Integer.parseInt(arguments[0]));
        JMXServiceURL address = new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:" + arguments[1] + "/jmxrmi");
        try (Cluster cluster = builder.withoutMetrics().build();
                Session session = cluster.connect("churn");
                JMXConnector connector = JMXConnectorFactory.connect(address);
                BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
            Churn churn = new Churn(session, connector.getMBeanServerConnection());
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                List<String> words = List.of(line.split(" "));
                List<String> rest = words.subList(1, words.size());
                System.out.println(words.get(0).equals("write") ? churn.write(rest) : churn.sizes(rest));
            }
        }
    }

    private String write(List<String> words) throws Exception {
        String table = words.get(0);
        PreparedStatement insert =
                inserts.computeIfAbsent(table, name -> session.prepare("INSERT INTO " + name + " (id, body) VALUES (?, ?)"));
        List<ResultSetFuture> pending = new ArrayList<>();
        for (String key : words.subList(2, words.size())) {
            byte[] body = new byte[Integer.parseInt(words.get(1))];
            random.nextBytes(body);
            pending.add(session.executeAsync(insert.bind(Integer.parseInt(key), ByteBuffer.wrap(body))));
        }
        pending.forEach(ResultSetFuture::getUninterruptibly);
        ObjectName storage = new ObjectName("org.apache.cassandra.db:type=StorageService");
        JMX.newMBeanProxy(server, storage, StorageServiceMBean.class).forceKeyspaceFlush("churn", table);
        return "written";
    }

    private String sizes(List<String> tables) throws Exception {
        int idle = 0;
        while (idle < IDLE_READINGS) {
            long tasks = metric(COMPACTION_POOL + "PendingTasks", "Value") + metric(COMPACTION_POOL + "ActiveTasks", "Value");
            idle = tasks == 0 ? idle + 1 : 0;
            Thread.sleep(tasks == 0 ? 1 : 5);
        }
        List<String> sizes = new ArrayList<>();
        for (String table : tables) {
            String name = "org.apache.cassandra.metrics:type=Table,keyspace=churn,scope=" + table + ",name=LiveDiskSpaceUsed";
            sizes.add(Long.toString(metric(name, "Count")));
        }
        return String.join(" ", sizes);
    }

    private long metric(String name, String attribute) throws Exception {
        return ((Number) server.getAttribute(new ObjectName(name), attribute)).longValue();
    }
}
