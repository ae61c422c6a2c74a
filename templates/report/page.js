// Filters the files, and opens the one that a link leads to. The page reads well without it.
const files = [...document.querySelectorAll(".file")];
const byName = document.getElementById("by-name");
const byState = document.getElementById("by-state");

function filterFiles() {
  const wanted = byName.value.toLowerCase();
  for (const file of files) {
    const path = file.querySelector(".path").textContent.toLowerCase();
    file.hidden = !path.includes(wanted) || !file.classList.contains(byState.value);
  }
  const shown = files.filter((file) => !file.hidden).length;
  document.getElementById("shown").value = `${shown} of ${files.length}`;
}

function openFile(hash) {
  const file = document.getElementById(hash.slice(1));
  if (!file?.matches(".file")) return;
  if (file.hidden) {
    byName.value = "";
    byState.selectedIndex = 0;
    filterFiles();
  }
  file.open = true;
}

document.getElementById("filters").hidden = false;
document.getElementById("filters").addEventListener("input", filterFiles);
document.addEventListener("click", (event) => openFile(event.target.hash ?? ""));
filterFiles();
openFile(location.hash);
