#pragma once

#include "app/editor/model/documents.hpp"
#include "app/editor/model/sweep_form.hpp"
#include "app/editor/model/sweep_job.hpp"

namespace sandpit::app::editor {

/// One scene's form and its latest results. They outlast the scene's document, which opening a run replaces.
struct SceneSweep {
  SweepForm form;
  std::string saved_form = form.all_text();  ///< When it was new, opened or saved.
  std::unique_ptr<SweepJob> job;             ///< Null until one has been run.
  std::string subject;                       ///< The title of the document that it swept.
  std::size_t exported_rows = 0;
  int forms = 0;  ///< Counts the times that the whole form has been replaced.
  int jobs = 0;   ///< Likewise.

  bool has_unsaved_form() const { return form.all_text() != saved_form; }
  bool has_unsaved_rows() const { return job && job->results().rows.size() > exported_rows; }
  /// Whether the user has done nothing with it.
  bool is_blank() const;
  /// Changes whenever what `Sweeps::copy_of` gives does.
  std::string stamp() const;
};

/// Runs, saves and keeps each scene's sweep.
class Sweeps {
 public:
  explicit Sweeps(const Services& services) : services_(services) {}

  SceneSweep& of(const sim::SceneType& scene);
  /// Takes in the rows that have come.
  void refresh();

  /// It asks first if the form that this replaces is not saved.
  void replace_form(const SweepForm& form);
  /// These two throw InputError if the form has a mistake. With a `then`, the user is asked instead.
  void run(Workspace& workspace);
  void save_experiment(Workspace& workspace, const Then& then = {});
  void export_rows(const sim::SceneType& scene, const Then& then = {});

  /// For an autosave: it gives the scene's sweep as it is now, and can be called on any thread.
  std::function<Value()> copy_of(const sim::SceneType& scene);
  /// From such a copy. A sweep that had not ended can be resumed. Throws InputError.
  void restore(const sim::SceneType& scene, const Value& copy);

 private:
  /// Gives the form's experiment its scene, and then hands it to `use`.
  void complete(Workspace& workspace, const std::function<void(const lab::Experiment&)>& use);
  void start(lab::Experiment experiment, const std::string& subject);

  Services services_;
  std::map<const sim::SceneType*, SceneSweep> sweeps_;
};

}  // namespace sandpit::app::editor
