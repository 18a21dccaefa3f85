package io.github.inputformats.internal.layout.encode.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.decode.value.Overpunch;
import io.github.inputformats.internal.layout.field.DecimalMarks;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.Sign;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Numbers in characters, padded with zeros or, with {@code right}, with spaces. */
final class DisplayEncoder extends LeafEncoder {
  private static final byte[] ASCII = invert(Overpunch.table(US_ASCII), false);

  private final Display type;
  private final TextEncoder text;
  private final int characters;

  /** The byte of each ASCII character of a number; null where a character is wider than a byte. */
  private final byte @Nullable [] bytes;

  /** The digits 0 to 9, as they are written where they carry a sign. */
  private final String positives;

  private final String negatives;

  /** Whether a number is only digits, apart from a minus before them or a sign on the last. */
  private final boolean isPlain;

  private final boolean decimalComma;

  /** Where a character is wider than a byte, a number is first written here as ASCII. */
  private final byte[] narrow;

  private final Value narrowText = new Value(ColumnType.Scalar.STRING);

  DisplayEncoder(Display type, Charset charset, boolean plainSigns, boolean decimalComma) {
    this.decimalComma = decimalComma;
    positives = plainSigns ? "0123456789" : Overpunch.POSITIVE;
    negatives = plainSigns ? Overpunch.NEGATIVE_NATIVE : Overpunch.NEGATIVE;
    this.type = type;
    text = new TextEncoder(type.width(), charset);
    characters = type.width() / text.spaceWidth();
    bytes =
        text.spaceWidth() == 1
            ? invert(Overpunch.table(charset), Encodings.isEbcdic(charset))
            : null;
    narrow = new byte[bytes == null ? characters : 0];
    isPlain =
        type.picture().isEmpty()
            && type.implied() == 0
            && !type.blankIsZero()
            && (type.sign().mayBeOnLastDigit()
                || type.sign() == Sign.UNSIGNED
                || type.sign() == Sign.MINUS_ONLY);
  }

  private static byte[] invert(byte[] ascii, boolean ebcdic) {
    byte[] inverse = new byte[Byte.MAX_VALUE + 1];
    for (int value = ascii.length - 1; value >= 0; value--) {
      // Zones A and B are read as signs too, but C and D are the ones to write.
      if (!ebcdic || value < 0xA0 || value >= 0xC0) {
        inverse[ascii[value]] = (byte) value;
      }
    }
    return inverse;
  }

  static String digitsOf(BigInteger unscaled, int most, boolean signed) throws Misfit {
    String digits = unscaled.abs().toString();
    if (digits.length() > most) {
      throw new Misfit("it overflows the field's " + most + " digits");
    }
    if (unscaled.signum() < 0 && !signed) {
      throw new Misfit("the picture has no sign");
    }
    return digits;
  }

  @Override
  public void put(Value value, byte[] out, int at) throws Misfit {
    if (!isPlain || !putIfSmall(value.unscaled(type.places() + type.scale()), out, at)) {
      putAny(value, out, at);
    }
  }

  private boolean putIfSmall(long small, byte[] out, int at) throws Misfit {
    boolean hasMinus = small < 0 && type.sign() == Sign.MINUS_ONLY;
    int room = characters - (hasMinus ? 1 : 0) - (type.places() > 0 ? 1 : 0);
    boolean fits =
        small != Value.NOT_SMALL
            && room > type.places()
            && Math.abs(small) < Value.bound(Math.min(type.digits(), room))
            && (small >= 0 || type.sign() != Sign.UNSIGNED);
    if (fits && bytes != null) {
      putPlain(small, bytes, out, at);
    } else if (fits) {
      putPlain(small, ASCII, narrow, 0);
      narrowText.setBytes(narrow, 0, characters);
      text.put(narrowText, out, at);
    }
    return fits;
  }

  private void putPlain(long value, byte[] table, byte[] out, int at) {
    int place = at + characters - 1;
    int point = type.places() > 0 ? place - type.places() : Integer.MAX_VALUE;
    long left = Math.abs(value);
    int last = (int) (left % 10);
    String signed = value < 0 ? negatives : positives;
    // Filling the whole width first costs less, since that length never changes.
    Arrays.fill(out, at, place, table[type.right() ? ' ' : '0']);
    out[place--] = table[type.sign().mayBeOnLastDigit() ? signed.charAt(last) : '0' + last];
    left /= 10;
    if (point <= place) {
      for (; place > point; left /= 10) {
        out[place--] = table['0' + (int) (left % 10)];
      }
      out[place--] = table[decimalComma ? ',' : '.'];
      out[place--] = table['0' + (int) (left % 10)];
      left /= 10;
    }
    for (; left > 0; left /= 10) {
      out[place--] = table['0' + (int) (left % 10)];
    }
    if (value < 0 && type.sign() == Sign.MINUS_ONLY) {
      out[type.right() ? place : at] = table['-'];
    }
  }

  private void putAny(Value value, byte[] out, int at) throws Misfit {
    BigInteger unscaled = value.exactlyUnscaled(type.places() + type.scale());
    String digits = digitsOf(unscaled, type.digits(), type.sign() != Sign.UNSIGNED);
    boolean negative = unscaled.signum() < 0;
    String written;
    if (type.blankIsZero() && unscaled.signum() == 0) {
      written = " ".repeat(characters);
    } else if (type.picture().isEmpty()) {
      written = plain(digits, negative);
    } else {
      written = new PictureEditor(type).edit(digits, negative);
    }
    written = DecimalMarks.swapped(written, decimalComma);
    if (bytes == null) {
      text.put(written, out, at);
      return;
    }
    for (int i = 0; i < written.length(); i++) {
      out[at + i] = bytes[written.charAt(i)];
    }
  }

  private String plain(String digits, boolean negative) throws Misfit {
    Sign sign = type.sign();
    String separate =
        switch (sign) {
          case LEADING, TRAILING -> negative ? "-" : "+";
          case MINUS_ONLY -> negative ? "-" : "";
          default -> "";
        };
    int room = characters - separate.length();
    StringBuilder body =
        new StringBuilder(withImpliedPoint(digits, room).orElse(withPoint(digits, room)));
    if (body.length() > room) {
      throw new Misfit("it overflows the field's " + characters + " characters");
    }
    int zeros = room - body.length();
    // Aligned with spaces, a number keeps only the zero before its point.
    int beforePoint = body.charAt(0) == '.' ? Math.min(1, zeros) : 0;
    body.insert(0, "0".repeat(type.right() ? beforePoint : zeros));
    overpunch(body, negative);
    String number = sign == Sign.TRAILING ? body + separate : separate + body;
    return " ".repeat(characters - number.length()) + number;
  }

  private void overpunch(StringBuilder body, boolean negative) {
    Sign sign = type.sign();
    if (sign.mayBeOnFirstDigit() || sign.mayBeOnLastDigit()) {
      int at = sign == Sign.OVERPUNCH_LEADING && body.charAt(0) != '.' ? 0 : body.length() - 1;
      body.setCharAt(at, (negative ? negatives : positives).charAt(body.charAt(at) - '0'));
    }
  }

  /**
   * The digits with no point, if the field has implied places, the number needs no more places than
   * those, and the digits fit.
   */
  private Optional<String> withImpliedPoint(String digits, int room) {
    String further = "0".repeat(type.places() - type.implied());
    if (type.implied() == 0 || !(digits.equals("0") || digits.endsWith(further))) {
      return Optional.empty();
    }
    return Optional.of(digits.substring(0, Math.max(1, digits.length() - further.length())))
        .filter(bare -> bare.length() <= room);
  }

  /** The number with all its places or, if there is no room for them, without its final zeros. */
  private String withPoint(String digits, int room) {
    if (type.places() == 0) {
      return digits;
    }
    String padded = "0".repeat(Math.max(0, type.places() - digits.length())) + digits;
    int point = padded.length() - type.places();
    String written = padded.substring(0, point) + "." + padded.substring(point);
    if (written.length() <= room) {
      return written;
    }
    if (type.implied() == 0) {
      return written.replaceFirst("\\.0*$|(?<=[1-9])0+$", "");
    }
    // The point must stay, and a sign on the last digit needs a digit after it.
    return written.replaceFirst(type.sign().mayBeOnLastDigit() ? "(?<=\\d)0+$" : "0+$", "");
  }

  @Override
  public boolean putNull(byte[] out, int at) {
    text.pad(out, at, 0, type.width());
    return !type.blankIsZero();
  }
}
