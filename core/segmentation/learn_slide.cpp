#include "core/data/team.h"
#include "core/io/reference.h"
#include "core/segmentation/assignment_rules.h"
#include "core/segmentation/kept_network.h"
#include "core/segmentation/model_file.h"
#include "core/segmentation/reference_genes.h"
#include "core/segmentation/tiling.h"
#include "core/segmentation/tissue_model.h"

namespace juxta {
namespace {

SlideModel train(const TileSplit& tiles, const std::vector<std::string>& genes,
                 const SegmentationOptions& options, const RunOptions& run,
                 const std::filesystem::path& resumeFolder, const Job& job) {
    Matrix features = options.referenceFile.empty()
                          ? cooccurrenceFeatures(tiles.training, genes.size(), run, job)
                          : referenceGeneFeatures(openReference(options.referenceFile, job), genes);
    features.values = team::ofLead(features.values); // Other processors may choose other signs
    SlideModel model = trainOrResume(tiles, features, options, run, resumeFolder, job);
    model.genes = genes;
    return model;
}

} // namespace

SlideModel learnSlide(const Transcripts& transcripts, const Nuclei& nuclei,
                      const SegmentationOptions& options, const RunOptions& run, const Job& job) {
    return learnOrResume(transcripts, nuclei, options, run, {}, job);
}

SlideModel learnOrResume(const Transcripts& transcripts, const Nuclei& nuclei,
                         const SegmentationOptions& options, const RunOptions& run,
                         const std::filesystem::path& resumeFolder, const Job& job) {
    if (options.rule == AssignmentRule::Expansion) {
        return {};
    }
    Patch sample = sampleSlide(transcripts, nuclei, run, job);
    linkNeighbours(sample, job);
    const TileSplit tiles = splitTiles(sample, run, job);
    SlideModel model = options.modelFile.empty()
                           ? train(tiles, transcripts.genes.names, options, run, resumeFolder, job)
                           : readModel(options.modelFile, transcripts.genes, run);
    const LinkQuality test = model.segger->evaluate(tiles.test, job);
    model.test = test;
    model.tissue = std::make_shared<TissueModel>(
        learnTissue(sample, model, geneAuroc(*model.segger, tiles.validation, job), options, job));
    if (std::isnan(test.auroc) || test.auroc < 0.6) {
        model.notices.emplace_back(
            "The network hardly tells a transcript's cell from another on held-out tiles. The "
            "slide may be too small or too sparse, or the learning rate too high.");
    }
    if (model.tissue->reliance.density < 0.5) {
        model.notices.emplace_back(
            "The transcripts of this tissue do not reveal the shapes of its cells well, so "
            "segmentation relied mostly on distance from the nuclei.");
    }
    return model;
}

} // namespace juxta
