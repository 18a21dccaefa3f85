package io.github.inputformats;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class PackagesTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.github.inputformats");

  @Test
  void packagesDependOneWay() {
    slices().matching("io.github.inputformats.(*)..").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void layoutsKnowNoFormatAndBlocksNoLayout() {
    noClasses()
        .that()
        .resideInAnyPackage("..block", "..layout", "..copybook", "..decode", "..encode")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..wholefile", "..fixedlength", "..inputformats.text", "..nline", "..sequencefile")
        .check(CORE);
    noClasses()
        .that()
        .resideInAPackage("..block")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..layout", "..decode")
        .check(CORE);
  }
}
