package io.github.inputformats.it;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Progressable;

/**
 * Local files under {@code mock:}, behaving as a remote store: every call is counted, and settings
 * make it slow, stingy or demanding of a token.
 */
public final class MockFileSystem extends FilterFileSystem {
  public static final String DELAY_MILLIS = "mock.delayMillis";
  static final String LARGEST_READ = "mock.largestRead";
  static final String READ_MILLIS = "mock.readMillis";
  static final String TOKEN = "mock.camelToken";

  static final AtomicInteger LISTINGS = new AtomicInteger();
  static final AtomicInteger STATUSES = new AtomicInteger();
  static final AtomicInteger OPENS = new AtomicInteger();
  static final AtomicInteger OPEN_NOW = new AtomicInteger();
  static final AtomicInteger MOST_AT_ONCE = new AtomicInteger();

  /** This many reads past a file's first bytes time out. */
  static final AtomicInteger TIMEOUTS = new AtomicInteger();

  /** This many opens lose their connection, which S3A reports as an end of file. */
  static final AtomicInteger DROPS = new AtomicInteger();

  static final Set<String> USERS_SEEN = ConcurrentHashMap.newKeySet();
  static final Set<String> TOKENS_SEEN = ConcurrentHashMap.newKeySet();

  /** The file systems that have been made, and those of them that are not closed. */
  static final AtomicInteger MADE = new AtomicInteger();

  static final Set<MockFileSystem> UNCLOSED = ConcurrentHashMap.newKeySet();

  /** A move to a path that passes this test fails. */
  static volatile Predicate<Path> refusesMoveTo = path -> false;

  static volatile Consumer<Path> beforeListing = folder -> {};

  private static final AtomicInteger WAITING = new AtomicInteger();

  public MockFileSystem() {
    super(
        new RawLocalFileSystem() {
          @Override
          public URI getUri() {
            return URI.create("mock:///");
          }

          /** Hadoop would start a process for this. */
          @Override
          public void setPermission(Path path, FsPermission permission) {}
        });
  }

  static void reset() {
    Stream.of(LISTINGS, STATUSES, OPENS, MOST_AT_ONCE, TIMEOUTS, DROPS, MADE)
        .forEach(counter -> counter.set(0));
    refusesMoveTo = path -> false;
    beforeListing = folder -> {};
    USERS_SEEN.clear();
    TOKENS_SEEN.clear();
  }

  @Override
  public String getScheme() {
    return "mock";
  }

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    super.initialize(uri, conf);
    MADE.incrementAndGet();
    UNCLOSED.add(this);
  }

  @Override
  public void close() throws IOException {
    UNCLOSED.remove(this);
    super.close();
  }

  private void noteToken() {
    TOKENS_SEEN.add(getConf().get(TOKEN, "none"));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    noteToken();
    return super.create(path, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    noteToken();
    return super.mkdirs(path);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    noteToken();
    if (refusesMoveTo.test(to)) {
      throw new IOException("The planned failure");
    }
    return super.rename(from, to);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    noteToken();
    return super.delete(path, recursive);
  }

  private void call(AtomicInteger counter) throws IOException {
    USERS_SEEN.add(UserGroupInformation.getCurrentUser().getUserName());
    counter.incrementAndGet();
    noteToken();
    MOST_AT_ONCE.accumulateAndGet(WAITING.incrementAndGet(), Math::max);
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(getConf().getLong(DELAY_MILLIS, 0)));
    WAITING.decrementAndGet();
  }

  /** Without the permissions, for which Hadoop's local status would start a process. */
  private static FileStatus plain(FileStatus status) {
    return new FileStatus(
        status.getLen(),
        status.isDirectory(),
        1,
        status.getBlockSize(),
        status.getModificationTime(),
        status.getPath());
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    call(STATUSES);
    return plain(super.getFileStatus(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    call(LISTINGS);
    beforeListing.accept(path);
    return Arrays.stream(super.listStatus(path))
        .map(MockFileSystem::plain)
        .toArray(FileStatus[]::new);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    call(OPENS);
    if (DROPS.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
      throw new EOFException("Connection reset");
    }
    FSDataInputStream in = super.open(path, bufferSize);
    int largestRead = getConf().getInt(LARGEST_READ, Integer.MAX_VALUE);
    long readNanos = TimeUnit.MILLISECONDS.toNanos(getConf().getLong(READ_MILLIS, 0));
    OPEN_NOW.incrementAndGet();
    return new FSDataInputStream(
        new FSInputStream() {
          private boolean closed;

          @Override
          public void seek(long position) throws IOException {
            in.seek(position);
          }

          @Override
          public long getPos() throws IOException {
            return in.getPos();
          }

          @Override
          public boolean seekToNewSource(long position) {
            return false;
          }

          @Override
          public int read() throws IOException {
            return in.read();
          }

          @Override
          public int read(byte[] into, int at, int length) throws IOException {
            if (in.getPos() > 8 && TIMEOUTS.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
              throw new SocketTimeoutException("Read timed out");
            }
            LockSupport.parkNanos(readNanos);
            return in.read(into, at, Math.min(length, largestRead));
          }

          @Override
          public void close() throws IOException {
            OPEN_NOW.addAndGet(closed ? 0 : -1);
            closed = true;
            in.close();
          }
        });
  }
}
