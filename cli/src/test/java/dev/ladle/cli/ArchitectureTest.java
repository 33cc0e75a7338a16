package dev.ladle.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses LADLE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.ladle");

    @Test
    void importsPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("cli")
                .definedBy("dev.ladle.cli..")
                .layer("web")
                .definedBy("dev.ladle.web..")
                .layer("server")
                .definedBy("dev.ladle.server..")
                .layer("worker")
                .definedBy("dev.ladle.worker..")
                .layer("metastore")
                .definedBy("dev.ladle.metastore..")
                .layer("core")
                .definedBy("dev.ladle.core..")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("web")
                .mayOnlyAccessLayers("server", "metastore", "core")
                .whereLayer("server")
                .mayOnlyAccessLayers("worker", "metastore", "core")
                .whereLayer("worker")
                .mayOnlyAccessLayers("core")
                .whereLayer("metastore")
                .mayOnlyAccessLayers("core")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .check(LADLE);
    }

    @Test
    void coreKnowsNeitherJdbcNorHadoop() {
        noClasses()
                .that()
                .resideInAPackage("dev.ladle.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "org.apache.hadoop..")
                .check(LADLE);
    }
}
